if(NOT RIPOSTE_APPS)
    return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

# For tests that run the real program.
add_library(riposte_program_support INTERFACE)
target_link_libraries(riposte_program_support INTERFACE riposte::formats nlohmann_json::nlohmann_json)
target_compile_definitions(riposte_program_support INTERFACE RIPOSTE_PROGRAM="$<TARGET_FILE:riposte>")
add_dependencies(riposte_program_support riposte)

riposte_test(cli-tests SOURCES program_test.cpp LIBRARIES riposte_program_support pugixml::pugixml)

add_test(NAME Example.Embed COMMAND example-embed)
set_tests_properties(Example.Embed PROPERTIES PASS_REGULAR_EXPRESSION "^tick [0-9]+: the ogre takes 80 damage\n$")

file(GLOB pack CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/content/*.toml)
add_test(NAME Example.Melee COMMAND example-melee ${pack})
set_tests_properties(Example.Melee PROPERTIES PASS_REGULAR_EXPRESSION "the hollow takes [0-9.]+ damage and has 0 HP\n$")
