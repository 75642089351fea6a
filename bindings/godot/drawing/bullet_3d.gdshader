shader_type spatial;
render_mode blend_premul_alpha, unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;
// A sprite faces the camera, and leads with its -Z.

uniform bool upright = false;
uniform sampler2D picture : source_color, filter_linear_mipmap, repeat_disable;

void vertex() {
	tint = vec4(OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2)), COLOR.a);
	vec3 middle = MODELVIEW_MATRIX[3].xyz;
	vec3 axis = -MODELVIEW_MATRIX[2].xyz;
	float width = max(length(MODELVIEW_MATRIX[1].xyz), 1e-9);
	vec3 ray = PROJECTION_MATRIX[3][3] > 0.5 ? vec3(0.0, 0.0, -1.0) : normalize(middle);
	vec3 side = normalize(cross(upright ? vec3(1.0, 0.0, 0.0) : normalize(axis) + vec3(1e-4, 0.0, 0.0), ray));
	vec3 along = cross(ray, side);
#if defined(CAPSULE)
	vec3 reach = axis * max(1.0 - width / length(axis), 0.0) * 0.5;
	vec2 corner = sign(VERTEX.xy) * (1.0 + HALO);
	float stretch = dot(reach, along) * 2.0 / width;
	place = vec3(corner.x + sign(corner.x) * stretch, corner.y, stretch);
	VERTEX = middle + reach * sign(corner.x) + (along * corner.x + side * corner.y) * width * 0.5;
#elif defined(PICTURE)
	UV = mix(INSTANCE_CUSTOM.xy, INSTANCE_CUSTOM.zw, UV);
	VERTEX = middle + along * length(axis) * VERTEX.x + side * width * VERTEX.y;
#else
	float left = mix(INSTANCE_CUSTOM.x, INSTANCE_CUSTOM.y, UV.x);
	place = vec3(left, VERTEX.y * left * 2.0, 0.0);
	VERTEX = middle + axis * VERTEX.x + side * width * VERTEX.y * left;
#endif
}

void fragment() {
	vec4 colour = shade(tint, place, texture(picture, UV));
	ALBEDO = colour.rgb;
	ALPHA = colour.a;
}
