find_package(GTest REQUIRED)
include(GoogleTest)

# riposte_test(NAME SOURCES file... [LIBRARIES target...])
# Adds a GoogleTest program. It can include "support/..." and the private headers of src/.
function(riposte_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${test_SOURCES})
    riposte_target(${name})
    target_compile_options(${name} PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>) # Quicker to build than to optimise.
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${name} PRIVATE RIPOSTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE riposte::runtime GTest::gmock GTest::gtest_main ${test_LIBRARIES})
    gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

add_subdirectory(support)
if(RIPOSTE_APPS)
    add_subdirectory(cli) # Others run the program as it does.
endif()
add_subdirectories(*) # Each returns at once if what it tests is not built.
