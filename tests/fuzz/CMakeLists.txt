if(NOT RIPOSTE_FORMATS)
    return()
endif()
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

add_library(riposte_fuzz_targets STATIC host.cpp play.cpp seeds.cpp targets.cpp ../formats/samples.cpp)
riposte_target(riposte_fuzz_targets)
target_include_directories(riposte_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(riposte_fuzz_targets PRIVATE RIPOSTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(riposte_fuzz_targets
    PUBLIC riposte::formats
    PRIVATE GTest::gmock ZLIB::ZLIB zstd::libzstd_shared)

riposte_test(bad-input-tests SOURCES bad_input_test.cpp LIBRARIES riposte_fuzz_targets)

if(RIPOSTE_FUZZ)
    add_executable(riposte-fuzz main.cpp)
    riposte_target(riposte-fuzz)
    target_link_libraries(riposte-fuzz PRIVATE riposte_fuzz_targets)
    target_compile_definitions(riposte-fuzz PRIVATE RIPOSTE_SEEDS_DIR="${CMAKE_CURRENT_BINARY_DIR}/seeds")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        target_link_options(riposte-fuzz PRIVATE -fsanitize=fuzzer)
    else() # GCC's code reports no coverage, so libFuzzer only mutates the seeds.
        find_library(LIBFUZZER clang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR} REQUIRED
                     PATHS /usr/lib/llvm-19/lib/clang/19/lib/linux)
        target_link_libraries(riposte-fuzz PRIVATE ${LIBFUZZER})
    endif()

    # short_run(TARGET RUNS) takes about a second and a half, from the seeds alone.
    function(short_run target runs)
        add_test(NAME Fuzz.${target} COMMAND riposte-fuzz --target=${target} -seed=1 -keep_seed=1 -runs=${runs} -timeout=60)
    endfunction()
    short_run(archive 2000)
    short_run(param 700)
    short_run(regulation 80)
    short_run(definition 4000)
    short_run(animation 80)
    short_run(gltf 3000)
    short_run(tag 500)
    short_run(toml 500)
    short_run(csv 1000)
    short_run(pattern 200)
    short_run(scene 2000)
    short_run(snapshot 300)
    short_run(host 200)
endif()
