if(NOT TARGET riposte_godot OR NOT TARGET riposte)
    return()
endif()

if(CMAKE_CROSSCOMPILING)
    set(platform Windows.)
    set(RIPOSTE_GODOT ${PROJECT_SOURCE_DIR}/tests/cross/godot_under_wine)
endif()

riposte_godot_project(tests ${CMAKE_CURRENT_SOURCE_DIR}/project)

# riposte_godot_test(NAME ARGUMENT...) with the arguments of ./run.
function(riposte_godot_test name)
    add_test(NAME ${platform}Godot.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${ARGN})
    set(environment GODOT=${RIPOSTE_GODOT} RIPOSTE_BUILD=${PROJECT_BINARY_DIR} RIPOSTE_PROGRAM=$<TARGET_FILE:riposte>)
    set_tests_properties(${platform}Godot.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS project/*_test.gd)
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    riposte_godot_test(${name} suite ${name})
endforeach()

# examples/NAME.gd plays examples/godot/NAME.
file(GLOB players CONFIGURE_DEPENDS examples/*.gd)
foreach(player IN LISTS players)
    cmake_path(GET player STEM name)
    riposte_godot_test(example_${name} example ${name})
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
    riposte_godot_test(install_and_export install)
endif()
