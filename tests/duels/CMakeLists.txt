if(NOT RIPOSTE_APPS)
    return()
endif()

riposte_test(duel-tests SOURCES duel_test.cpp LIBRARIES riposte_program_support)
