// Follows the first line of both shaders, after one of CAPSULE, PICTURE and TRAIL has been defined.

uniform bool additive = false;

const float HALO = 0.7; // Of the radius.
varying vec4 tint;
// Of a capsule: in radii from its middle, and half the length between its ends' centres.
// Of a trail: the share of its width that is left, and how far across.
varying vec3 place;

// With premultiplied alpha.
vec4 shade(vec4 colour, vec3 at, vec4 texel) {
#if defined(CAPSULE)
	float reach = length(vec2(max(abs(at.x) - at.z, 0.0), at.y));
	float blur = fwidth(reach);
	float solid = 1.0 - smoothstep(1.0 - blur, 1.0 + blur, reach);
	float halo = pow(clamp((1.0 + HALO - reach) / HALO, 0.0, 1.0), 2.0) * 0.45;
	vec3 lit = mix(vec3(1.0), colour.rgb, smoothstep(0.35, 0.8, reach));
	vec4 shaded = vec4(mix(colour.rgb * halo, lit, solid), solid) * colour.a;
#elif defined(PICTURE)
	vec4 shaded = vec4(texel.rgb * colour.rgb, 1.0) * (texel.a * colour.a);
#else
	float edge = 1.0 - smoothstep(0.3, 1.0, abs(at.y) / max(at.x, 1e-4));
	vec4 shaded = vec4(colour.rgb, 1.0) * (colour.a * at.x * edge);
#endif
	return vec4(shaded.rgb, additive ? 0.0 : shaded.a);
}
