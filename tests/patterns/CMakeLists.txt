riposte_test(pattern_tests
    SOURCES crowd_test.cpp figure_test.cpp host_test.cpp motion_test.cpp
    LIBRARIES riposte_range_support)
