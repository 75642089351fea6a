#pragma once

// GLSL. Each program has both its stages, and begins with `common`. Translucent ones give premultiplied
// colours.

#include <string_view>

namespace riposte::render::shaders {

inline constexpr std::string_view common = R"(
layout(std140) uniform View {
    mat4 to_clip;
    mat4 to_shadow;
    vec4 eye;      // w: the distance at which haze begins
    vec4 right;    // w: the tangent of half the angle of view across
    vec4 up;       // w: likewise, upward
    vec4 forward;  // w: the size of a shadow texel
    vec4 viewport;
    vec4 cutaway;  // x: its depth, y: the height above which floors go too
    vec4 sun;      // w: the number of lights
    vec4 light_positions[6];
    vec4 light_colors[6];
};
const vec3 haze = vec3(0.105, 0.125, 0.175);

vec2 quad_corner(int id) { return vec2(id & 1, id >> 1); }

#ifndef VERTEX
uniform sampler2DShadow shadow_map;
out vec4 result;

vec2 screen_position() { return (gl_FragCoord.xy - viewport.xy) / viewport.zw; }

vec3 view_ray() {
    vec2 at = screen_position() * 2.0 - 1.0;
    return forward.xyz + right.xyz * (at.x * right.w) + up.xyz * (at.y * up.w);
}

vec3 lit(vec3 color, vec3 position, vec3 normal, float shine) {
    vec3 at = (to_shadow * vec4(position + normal * (2.5 * forward.w), 1.0)).xyz;
    float outward = max(abs(at.x), max(abs(at.y), abs(at.z))); // Shadows fade out toward the map's edge.
    float sunlight = mix(texture(shadow_map, at * 0.5 + 0.5), 1.0, smoothstep(0.85, 1.0, outward));
    vec3 light = mix(vec3(0.26, 0.24, 0.26), vec3(0.44, 0.49, 0.62), normal.y * 0.5 + 0.5);
    light += vec3(0.72, 0.64, 0.52) * (max(dot(normal, sun.xyz), 0.0) * sunlight);
    for (int i = 0; i < int(sun.w); ++i) {
        vec3 to_light = light_positions[i].xyz - position;
        float squared = dot(to_light, to_light) + 1e-4;
        float facing = max(dot(normal, to_light) * inversesqrt(squared) * 0.7 + 0.3, 0.0);
        light += max(light_colors[i].rgb * (facing / (1.0 + squared)) - 0.12, 0.0);
    }
    vec3 to_eye = normalize(eye.xyz - position);
    float gleam = pow(max(dot(normal, normalize(to_eye + sun.xyz)), 0.0), 32.0) * sunlight;
    float rim = pow(1.0 - min(abs(dot(normal, to_eye)), 1.0), 3.0);
    return mix(color * light + shine * (gleam + 0.6 * rim), haze,
               smoothstep(1.0, 3.0, distance(position, eye.xyz) / eye.w));
}
#endif
)";

inline constexpr std::string_view sky = R"(
#ifdef VERTEX
void main() { gl_Position = vec4(quad_corner(gl_VertexID) * 2.0 - 1.0, 1.0, 1.0); }
#else
void main() { result = vec4(mix(haze, vec3(0.03, 0.04, 0.075), smoothstep(0.0, 0.4, normalize(view_ray()).y)), 1.0); }
#endif
)";

inline constexpr std::string_view level = R"(
flat PASSED vec4 plane;
flat PASSED vec4 paint;
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 face;
layout(location = 2) in vec4 color;
void main() {
    plane = dot(face.xyz, eye.xyz) < face.w ? -face : face;
    paint = color;
    gl_Position = TRANSFORM * vec4(position, 1.0);
}
#elif defined(SHADOW)
void main() {}
#else
float grid(vec2 at) {
    vec2 pixel = fwidth(at) + 1e-6;
    vec2 away = abs(fract(at - 0.5) - 0.5) / pixel;
    return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.05, 0.3, max(pixel.x, pixel.y)));
}
void main() {
    // Interpolation is too coarse across a triangle of many kilometres, so the ray finds the point.
    vec3 ray = view_ray();
    vec3 at = eye.xyz + ray * ((dot(plane.xyz, eye.xyz) - plane.w) / max(-dot(plane.xyz, ray), 1e-5));
    vec3 facing = abs(plane.xyz);
    vec2 across = facing.y > 0.7 ? at.xz : (facing.x > facing.z ? at.zy : at.xy);
    float lines = 0.25 * grid(across) + 0.25 * grid(across / 5.0);
    float ripple = 0.12 * sin(3.0 * at.x + 2.0 * sin(2.0 * at.z)) * sin(4.0 * at.z);
    float tone = (facing.y > 0.7 ? 1.0 : 1.4) + (paint.a < 1.0 ? ripple : lines);
    result = vec4(lit(paint.rgb * tone, at, plane.xyz, 0.0), 1.0) * paint.a;
    if (dot(at - eye.xyz, forward.xyz) < cutaway.x && (facing.y <= 0.7 || at.y > cutaway.y)) {
        discard;
    }
}
#endif
)";

/// The mesh is a sphere cut into octants, which the box's corners pull apart: 12 rings of 20 vertices.
inline constexpr std::string_view solid = R"(
PASSED vec3 at;
PASSED vec3 normal;
flat PASSED vec4 paint;
flat PASSED float gloss;
#ifdef VERTEX
layout(location = 0) in vec3 centre;
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec3 half_extents;
layout(location = 3) in vec3 radii;
layout(location = 4) in vec4 color;
layout(location = 5) in float shine;
vec3 turned(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }
void main() {
    int ring = gl_VertexID / 20;
    int column = gl_VertexID % 20;
    int quadrant = column / 5;
    float around = radians(22.5) * float(column - quadrant);
    float down = radians(22.5) * float(clamp(ring - 1 - ring / 6, 0, 8));
    vec3 outward = vec3(sin(down) * vec2(cos(around), sin(around)), cos(down));
    vec2 side = vec2(quadrant == 0 || quadrant == 3 ? 1 : -1, quadrant < 2 ? 1 : -1);
    vec3 corner = vec3(ring == 0 || ring == 11 ? vec2(0.0) : side, ring < 6 ? 1 : -1);
    at = centre + turned(corner * half_extents + outward * radii);
    normal = turned(normalize(outward / max(radii, 1e-4)));
    paint = color;
    gloss = shine;
    gl_Position = TRANSFORM * vec4(at, 1.0);
}
#elif defined(SHADOW)
void main() {}
#elif defined(GHOST)
void main() {
    float edge = 1.0 - abs(dot(normalize(normal), normalize(eye.xyz - at)));
    result = vec4(paint.rgb, 1.0) * paint.a * (0.3 + 0.7 * edge);
}
#else
void main() { result = vec4(lit(paint.rgb, at, normalize(normal), gloss), 1.0); }
#endif
)";

inline constexpr std::string_view streak = R"(
PASSED vec2 at; // In radii, from the first end.
flat PASSED vec2 form; // Its length in radii, and how hollow it is.
flat PASSED vec4 paints[2];
#ifdef VERTEX
layout(location = 0) in vec4 from;
layout(location = 1) in vec4 to;
layout(location = 2) in vec4 from_color;
layout(location = 3) in vec4 to_color;
void main() {
    vec2 corner = quad_corner(gl_VertexID);
    vec3 sight = (from.xyz + to.xyz) / 2.0 - eye.xyz;
    float radius = max(from.w, 2.4 * length(sight) * up.w / viewport.w);
    sight = normalize(sight);
    vec3 across = normalize(cross(sight, to.xyz - from.xyz + 1e-4 * right.xyz));
    vec3 along = cross(across, sight);
    form = vec2(abs(dot(to.xyz - from.xyz, along)) / radius, to.w);
    paints[0] = from_color;
    paints[1] = to_color;
    vec2 outward = corner * 2.0 - 1.0;
    at = outward + vec2(corner.x * form.x, 0.0);
    gl_Position = to_clip * vec4(mix(from.xyz, to.xyz, corner.x) + (along * outward.x + across * outward.y) * radius, 1.0);
}
#else
void main() {
    float nearest = clamp(at.x, 0.0, form.x);
    float away = length(at - vec2(nearest, 0.0));
    vec4 paint = mix(paints[0], paints[1], nearest / max(form.x, 1e-4));
    float glow = 1.0 - smoothstep(0.2, 1.0, away);
    float bubble = (0.04 + 0.25 * pow(away, 6.0)) * (1.0 - smoothstep(0.96, 1.0, away));
    vec3 color = paint.rgb + glow * glow * paint.a * paint.a * 0.6 * (1.0 - form.y);
    result = vec4(color, 0.4) * paint.a * mix(glow, bubble, form.y);
}
#endif
)";

inline constexpr std::string_view veil = R"(
PASSED vec4 paint;
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
void main() {
    paint = color;
    gl_Position = to_clip * vec4(position, 1.0);
}
#else
void main() { result = vec4(paint.rgb, 1.0) * paint.a; }
#endif
)";

/// Gives what the blend function's factors and equation need. See `blending_of`.
inline constexpr std::string_view sprite = R"(
PASSED vec2 uv;
PASSED vec3 at;
flat PASSED vec4 paint; // Its alpha is the fade.
flat PASSED vec2 style; // The blend function, and whether the tint is nonlinear.
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 x_axis;
layout(location = 2) in vec3 y_axis;
layout(location = 3) in vec4 texture_edges;
layout(location = 4) in vec4 edges;
layout(location = 5) in vec4 color;
layout(location = 6) in vec2 shading;
void main() {
    vec2 corner = quad_corner(gl_VertexID);
    vec2 local = mix(edges.xz, edges.yw, corner);
    uv = mix(texture_edges.xz, texture_edges.yw, corner);
    at = position + x_axis * local.x + y_axis * local.y;
    paint = color;
    style = shading;
    gl_Position = to_clip * vec4(at, 1.0);
}
#else
uniform sampler2D primary_map;
uniform sampler2D secondary_map;
uniform mat3x2 map_motion;
uniform bool map_on_screen;
uniform float zsprite_radius;

vec4 secondary() {
    vec2 from = map_on_screen ? vec2(screen_position().x, 1.0 - screen_position().y) : uv;
    return texture(secondary_map, map_motion * vec3(from, 1.0));
}

void main() {
    vec4 texel = texture(primary_map, uv);
    vec3 squared = texel.rgb * texel.rgb;
    texel.rgb = paint.rgb * texel.rgb + style.y * (1.0 - paint.rgb) * squared * squared;
#if defined(MULTIPLIED)
    texel *= secondary();
#elif defined(ZSPRITE)
    vec4 moved = to_clip * vec4(at + normalize(eye.xyz - at) * ((secondary().r - 0.5) * zsprite_radius), 1.0);
    gl_FragDepth = moved.w > 0.0 ? clamp(moved.z / moved.w * 0.5 + 0.5, 0.0, 1.0) : 0.0;
#endif
    int blend = int(style.x);
    float fade = paint.a;
    float neutral = blend == 1 || blend == 5 ? 1.0 : (blend == 2 ? 0.5 : 0.0);
    float cover = blend == 0 || blend == 7 ? texel.a * fade : 0.0;
    result = vec4(mix(vec3(neutral), texel.rgb, blend == 0 ? cover : fade), cover);
}
#endif
)";

} // namespace riposte::render::shaders
