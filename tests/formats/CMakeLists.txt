if(NOT RIPOSTE_FORMATS)
    return()
endif()

find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

riposte_test(formats-tests
    SOURCES animation_files_test.cpp containers_test.cpp convert_test.cpp csv_test.cpp game_files_test.cpp gltf_test.cpp halo_test.cpp import_test.cpp regulation_test.cpp samples.cpp sources_test.cpp toml_pieces_test.cpp toml_test.cpp toml_writer_test.cpp
    LIBRARIES riposte::formats tomlplusplus::tomlplusplus ZLIB::ZLIB zstd::libzstd_shared PkgConfig::stb)

# What the program prints for shown.toml must match `pattern`.
function(show_test name pattern)
    add_test(NAME Show.${name} COMMAND riposte show ${CMAKE_CURRENT_SOURCE_DIR}/shown.toml ${ARGN})
    set_tests_properties(Show.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

if(RIPOSTE_APPS)
    riposte_test(effect-command-tests SOURCES convert_command_test.cpp effect_test.cpp samples.cpp
        LIBRARIES riposte_program_support ZLIB::ZLIB zstd::libzstd_shared PkgConfig::stb)
    target_compile_definitions(effect-command-tests PRIVATE RIPOSTE_DRAWS=$<BOOL:${RIPOSTE_RENDER}>)

    show_test(Tables "\nbullet +1  [^\n]*shown.toml\n$")
    show_test(TablesAsJson [["tables": .*"name": "bullet",.*"rows": 1,]] --json)
    show_test(RowsEscapeControlCharacters "\n 7  red.x1b.0m\n1 row\n$" --table bullet)
    show_test(Row "\nradius +0[.]1\n.*\nhit.effects +.\"burn\", 12.\n" --table bullet --row 7)
    show_test(RowAsJson [["id": 7,.*"name": "red.*"fields": .*"radius": 0\.1,.*"flight.range": "inf",]]
        --table bullet --row 7 --json)
endif()
