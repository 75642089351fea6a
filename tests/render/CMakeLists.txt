riposte_test(render_test SOURCES renderer_test.cpp LIBRARIES riposte::render)
