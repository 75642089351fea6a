riposte_test(content_tests SOURCES bake_test.cpp)
