riposte_test(fighter_tests
    SOURCES ring.cpp checks_test.cpp motion_test.cpp rules_test.cpp strike_test.cpp timeline_test.cpp
    LIBRARIES riposte_range_support)
