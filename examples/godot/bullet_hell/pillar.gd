@tool
extends CollisionShape2D


func _draw() -> void:
	var radius: float = (shape as CircleShape2D).radius
	draw_circle(Vector2.ZERO, radius, Color(0.1, 0.11, 0.2), true, -1, true)
	draw_circle(Vector2.ZERO, radius, Color(0.4, 0.45, 0.7), false, 2, true)
