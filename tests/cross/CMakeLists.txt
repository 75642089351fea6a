# The tests that also run with other compilers, on other platforms and under ThreadSanitizer. They need only GoogleTest.
find_package(GTest REQUIRED)

function(cross_test name)
    add_executable(${name} ${ARGN})
    riposte_target(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${name} PRIVATE riposte::runtime GTest::gtest_main)
endfunction()

if(RIPOSTE_FORMATS)
    cross_test(portability-tests portability_test.cpp)
    target_link_libraries(portability-tests PRIVATE riposte::formats)
    add_test(NAME Portability COMMAND portability-tests)
endif()

find_package(Threads REQUIRED)
cross_test(runtime-tests threads_test.cpp ../world/battle.cpp ../support/range.cpp)
target_link_libraries(runtime-tests PRIVATE Threads::Threads)

function(runtime_test name filter)
    add_test(NAME ${name} COMMAND runtime-tests --gtest_filter=${filter})
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "PASSED  . 0 tests")
endfunction()
runtime_test(Threads Threads.*)

if(NOT RIPOSTE_TESTS) # Otherwise tests/world has them.
    find_package(hwy REQUIRED)
    target_sources(runtime-tests PRIVATE ../world/determinism_test.cpp)
    target_link_libraries(runtime-tests PRIVATE hwy::hwy)
    runtime_test(Golden.InstructionSets Golden*.OnEveryInstructionSet)
    runtime_test(Golden.ThreadsAndRestores Golden*:FloatMode.*-*.OnEveryInstructionSet)
endif()

if(NOT WIN32)
    return()
endif()

if(TARGET riposte AND RIPOSTE_REFERENCE)
    add_test(NAME Windows.CommandLine
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare_programs ${RIPOSTE_REFERENCE} $<TARGET_FILE:riposte>)
endif()
if(TARGET example-c)
    add_test(NAME Windows.CLibrary COMMAND example-c)
    set_tests_properties(Windows.CLibrary PROPERTIES PASS_REGULAR_EXPRESSION "ogre takes 80 damage.*has 0 HP.*ends the same")
endif()
if(TARGET example-rollback)
    add_test(NAME Windows.Rollback COMMAND example-rollback)
    set_tests_properties(Windows.Rollback PROPERTIES PASS_REGULAR_EXPRESSION "after 36000 ticks.*the peers agree")
endif()
if(TARGET riposte_godot)
    add_executable(load-addon load_addon.c)
    target_include_directories(load-addon PRIVATE $<TARGET_PROPERTY:riposte_godot,INCLUDE_DIRECTORIES>)
    add_test(NAME Windows.GodotAddonLoads COMMAND load-addon $<TARGET_FILE:riposte_godot>)
    if(DEFINED ENV{GODOT_WINDOWS}) # Debian has no Godot for Windows.
        add_subdirectory(../godot godot)
    endif()
endif()
