riposte_test(bullet_tests
    SOURCES chain_test.cpp coverage_test.cpp emission_test.cpp flight_test.cpp hit_test.cpp
    LIBRARIES riposte_range_support)
