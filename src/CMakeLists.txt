find_package(hwy REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(formats|render)/")
add_library(riposte_runtime STATIC ${sources})
add_library(riposte::runtime ALIAS riposte_runtime)
riposte_target(riposte_runtime)
# Otherwise GCC inlines no exported function in position-independent code, lest another library replace it.
target_compile_options(riposte_runtime PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-fno-semantic-interposition>)
set_target_properties(riposte_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(riposte_runtime
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(riposte_runtime PUBLIC glm::glm tl::expected PRIVATE hwy::hwy)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills wide vectors with aligned moves, but cannot align the stack for them on Windows.
    target_compile_options(riposte_runtime PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
    # The kernels keep vectors in structs, which SVE's cannot be. NEON remains. The tests must know, but no host.
    set(without_sve "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
    target_compile_definitions(riposte_runtime
        PRIVATE ${without_sve} INTERFACE $<BUILD_INTERFACE:$<$<BOOL:${PROJECT_IS_TOP_LEVEL}>:${without_sve}>>)
endif()
