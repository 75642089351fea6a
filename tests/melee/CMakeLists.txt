if(NOT RIPOSTE_FORMATS)
    return()
endif()

riposte_test(melee_tests
    SOURCES host_test.cpp property_test.cpp rule_test.cpp
    LIBRARIES riposte::formats riposte_range_support)
