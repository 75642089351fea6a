find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Jolt QUIET)
find_package(embree 4 QUIET)

if(NOT TARGET riposte_geometry_support)
    add_subdirectory(${PROJECT_SOURCE_DIR}/tests/support support)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp scenes/*.cpp)
add_executable(riposte-bench ${sources} peers/bullet.cpp)
riposte_target(riposte-bench)
target_include_directories(riposte-bench PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(riposte-bench PRIVATE
    riposte::c riposte::formats riposte_commands riposte_geometry_support
    CLI11::CLI11 fmt::fmt hwy::hwy nlohmann_json::nlohmann_json TBB::tbb ZLIB::ZLIB)
target_compile_definitions(riposte-bench PRIVATE
    RIPOSTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" RIPOSTE_GODOT_PROJECT="${PROJECT_BINARY_DIR}/godot/bench")
set_property(SOURCE run_cli.cpp PROPERTY COMPILE_DEFINITIONS
    RIPOSTE_PROGRAM="$<TARGET_FILE:riposte>" RIPOSTE_CLI_FILES="${CMAKE_CURRENT_BINARY_DIR}/cli")
add_dependencies(riposte-bench riposte)
if(TARGET riposte_godot)
    riposte_godot_project(bench ${CMAKE_CURRENT_SOURCE_DIR}/godot)
    add_dependencies(riposte-bench godot-bench)
endif()

# Each optional peer is a library of its own, so that its compiler flags reach no other code.
function(add_peer name library)
    string(TOUPPER ${name} upper)
    if(NOT TARGET ${library})
        message(STATUS "The benchmarks leave out ${name}: add its prefix to CMAKE_PREFIX_PATH")
        target_compile_definitions(riposte-bench PRIVATE
            RIPOSTE_MAKE_${upper}=nullptr RIPOSTE_MAKE_${upper}_MELEE=nullptr)
        return()
    endif()
    add_library(riposte_${name}_peer STATIC peers/${name}.cpp)
    riposte_target(riposte_${name}_peer)
    target_include_directories(riposte_${name}_peer PRIVATE .)
    target_link_libraries(riposte_${name}_peer PRIVATE riposte_geometry_support fmt::fmt ${library})
    target_link_libraries(riposte-bench PRIVATE riposte_${name}_peer)
    target_compile_definitions(riposte-bench PRIVATE
        RIPOSTE_MAKE_${upper}=make_${name} RIPOSTE_MAKE_${upper}_MELEE=make_${name}_melee)
    # A peer may need a newer oneTBB or C++ library than ours. It finds those beside itself when it is loaded.
    target_link_options(riposte-bench PRIVATE LINKER:--allow-shlib-undefined)
endfunction()

if(TARGET Jolt::Jolt)
    # Jolt's package picks these by our build type, but its Distribution build has neither.
    get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(jolt_builds STREQUAL "DISTRIBUTION")
        get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
        list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
        set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")
    endif()
endif()
add_peer(jolt Jolt::Jolt)
add_peer(embree embree)
