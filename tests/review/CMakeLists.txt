if(NOT RIPOSTE_APPS)
    return()
endif()

find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
riposte_test(review-tests SOURCES check_test.cpp diff_test.cpp LIBRARIES riposte_program_support fmt::fmt pugixml::pugixml)
