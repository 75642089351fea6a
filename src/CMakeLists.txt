find_package(hwy REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/(formats|render)/[^/]*$")
add_library(riposte_runtime STATIC ${sources})
add_library(riposte::runtime ALIAS riposte_runtime)
riposte_target(riposte_runtime)
set_target_properties(riposte_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(riposte_runtime
    PUBLIC ${PROJECT_SOURCE_DIR}/include
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(riposte_runtime PUBLIC glm::glm tl::expected PRIVATE hwy::hwy)
