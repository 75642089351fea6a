if(NOT RIPOSTE_APPS)
    return()
endif()

riposte_test(rollback-tests SOURCES rollback_test.cpp LIBRARIES riposte_program_support riposte_range_support)

add_test(NAME Example.Rollback COMMAND example-rollback)
set_tests_properties(Example.Rollback PROPERTIES PASS_REGULAR_EXPRESSION
    "after 36000 ticks and [1-9][0-9]* replayed; [^\n]* [1-9][0-9]* of them by bullets\nthe peers agree\n$")
add_test(NAME Example.RollbackWithABug COMMAND example-rollback bug)
set_tests_properties(Example.RollbackWithABug PROPERTIES PASS_REGULAR_EXPRESSION
    "^tick 601: fighters.1.[.]condition[.]vitals[.]hp is ")
