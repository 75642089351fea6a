riposte_test(content_tests SOURCES bake_test.cpp)

if(RIPOSTE_FORMATS)
    riposte_test(amend_tests SOURCES amend_test.cpp LIBRARIES riposte::formats riposte_range_support)
endif()
