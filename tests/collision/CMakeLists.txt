riposte_test(collision_tests
    SOURCES arena.cpp contact_rule_test.cpp flight_test.cpp heap_test.cpp oracle.cpp sweep_test.cpp
    LIBRARIES riposte_range_support)
