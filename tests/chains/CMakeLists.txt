if(NOT RIPOSTE_APPS)
    return()
endif()

riposte_test(chains-tests
    SOURCES builtin_pack_test.cpp remastered_test.cpp
    LIBRARIES riposte_commands)
