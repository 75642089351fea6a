find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

riposte_test(cli-tests SOURCES program_test.cpp LIBRARIES riposte::formats nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_definitions(cli-tests PRIVATE RIPOSTE_PROGRAM="$<TARGET_FILE:riposte>")
add_dependencies(cli-tests riposte)

add_test(NAME Example.Embed COMMAND example-embed)
set_tests_properties(Example.Embed PROPERTIES PASS_REGULAR_EXPRESSION "^tick [0-9]+: the ogre takes 80 damage\n$")
