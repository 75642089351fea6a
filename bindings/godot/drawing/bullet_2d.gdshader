shader_type canvas_item;
render_mode blend_premul_alpha, unshaded;

void vertex() {
	tint = COLOR;
#if defined(CAPSULE)
	float stretch = max(length(MODEL_MATRIX[0].xy) / max(length(MODEL_MATRIX[1].xy), 1e-9), 1.0);
	place = vec3(sign(VERTEX) * (vec2(stretch, 1.0) + HALO), stretch - 1.0);
	VERTEX = place.xy / vec2(stretch, 1.0) * 0.5;
#elif defined(PICTURE)
	UV = mix(INSTANCE_CUSTOM.xy, INSTANCE_CUSTOM.zw, UV);
#else
	float left = mix(INSTANCE_CUSTOM.x, INSTANCE_CUSTOM.y, UV.x);
	VERTEX.y *= left;
	place = vec3(left, VERTEX.y * 2.0, 0.0);
#endif
}

void fragment() {
	COLOR = shade(tint, place, texture(TEXTURE, UV));
}
