# Geometry, random numbers and the Bullet physics library, for the tests and the benchmarks alike.
find_package(Bullet REQUIRED)

add_library(riposte_geometry_support STATIC bullet_physics.cpp)
riposte_target(riposte_geometry_support)
target_include_directories(riposte_geometry_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(riposte_geometry_support SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
target_link_libraries(riposte_geometry_support PUBLIC riposte::runtime ${BULLET_LIBRARIES})

if(RIPOSTE_TESTS)
    add_library(riposte_range_support STATIC range.cpp)
    riposte_target(riposte_range_support)
    target_link_libraries(riposte_range_support PUBLIC riposte_geometry_support GTest::gtest)
    # g++ 12 warns falsely of the strings in nested initialisers, which is how tests write definitions.
    target_compile_options(riposte_range_support PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()
