#include "gl.hpp"

#include "shaders.hpp"

#include <array>
#include <string>

namespace riposte::render::gl {

Result<> link(Object& program, std::string_view source, std::string_view defines) {
    program = Object(glCreateProgram(), [](GLsizei, const GLuint* name) { glDeleteProgram(*name); });
    std::string log;
    const auto add_log = [&](auto get_log, GLuint object) {
        std::array<char, 1024> text{};
        get_log(object, text.size(), nullptr, text.data());
        log += text.data();
    };
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        std::string text = "#version 330 core\n";
        text += stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define PASSED out\n" : "#define PASSED in\n";
        text.append(defines).append(shaders::common).append(source);
        const char* start = text.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &start, nullptr);
        glCompileShader(shader);
        add_log(glGetShaderInfoLog, shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        add_log(glGetProgramInfoLog, program);
        return fail("OpenGL", "the driver refused a shader: " + log);
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), shadow_unit);
    glUniform1i(glGetUniformLocation(program, "primary_map"), primary_unit);
    glUniform1i(glGetUniformLocation(program, "secondary_map"), secondary_unit);
    return {};
}

Stream::Stream(std::span<const int> widths, Per per) : widths_(widths), per_(per) {}

void Stream::fill(std::span<const std::byte> bytes, std::size_t stride) {
    stride_ = stride;
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
}

void Stream::bind(std::size_t first) const {
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    std::size_t offset = first * stride_;
    for (GLuint index = 0; index < widths_.size(); ++index) {
        glEnableVertexAttribArray(index);
        glVertexAttribPointer(index, widths_[index], GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride_),
                              reinterpret_cast<const void*>(offset));
        glVertexAttribDivisor(index, per_ == Per::instance ? 1 : 0);
        offset += widths_[index] * sizeof(float);
    }
}

} // namespace riposte::render::gl
