riposte_test(combat_tests SOURCES formulas_test.cpp)
