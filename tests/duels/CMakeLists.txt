riposte_test(duel-tests SOURCES duel_test.cpp LIBRARIES riposte_program_support)
