# Geometry, random numbers and the Bullet physics library, for the tests and the benchmarks alike.
find_package(Bullet REQUIRED)

add_library(riposte_geometry_support STATIC bullet_physics.cpp)
riposte_target(riposte_geometry_support)
target_include_directories(riposte_geometry_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(riposte_geometry_support SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(riposte_geometry_support PUBLIC riposte::runtime PRIVATE ${BULLET_LIBRARIES})
