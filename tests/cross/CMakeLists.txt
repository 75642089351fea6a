# The tests that scripts/cross runs with other compilers and on other platforms. They need only GoogleTest.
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

if(NOT RIPOSTE_TESTS) # Otherwise tests/world has them.
    find_package(hwy REQUIRED)
    find_package(Threads REQUIRED)
    file(GLOB scenes CONFIGURE_DEPENDS ../world/battle*.cpp)
    cross_test(golden-tests ${scenes} ../world/determinism_test.cpp ../support/range.cpp)
    target_link_libraries(golden-tests PRIVATE hwy::hwy Threads::Threads)

    function(golden_test name filter)
        add_test(NAME Golden.${name} COMMAND golden-tests --gtest_filter=${filter})
        set_tests_properties(Golden.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "PASSED  . 0 tests")
    endfunction()
    golden_test(InstructionSets Golden*.OnEveryInstructionSet)
    golden_test(ThreadsAndRestores Golden*:FloatMode.*-*.OnEveryInstructionSet)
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
if(TARGET riposte_godot)
    add_executable(load-addon load_addon.c)
    target_include_directories(load-addon PRIVATE $<TARGET_PROPERTY:riposte_godot,INCLUDE_DIRECTORIES>)
    add_test(NAME Windows.GodotAddonLoads COMMAND load-addon $<TARGET_FILE:riposte_godot>)
endif()
