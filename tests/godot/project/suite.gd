## Runs every method whose name begins with test_, each under a fresh `stage`.
## An error or a warning of the engine fails a test, unless `said` takes it. It needs Godot 4.5.
extends SceneTree

var stage: Node
var _log := Log.new()
var _failures := 0
var _test := ""


class Log extends Logger:
	var lines: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces) -> void:
		lines.append(code + rationale)


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	var count := 0
	for method in get_method_list():
		if method.name.begins_with("test_"):
			_test = method.name
			stage = Node.new()
			root.add_child(stage)
			await call(_test)
			stage.free()
			await process_frame
			check(_log.lines.is_empty(), "the engine said %s" % [_log.lines])
			_log.lines.clear()
			count += 1
	OS.remove_logger(_log)
	print("PASSED %d tests" % count if _failures == 0 and count > 0 else "%d checks failed" % _failures)
	quit(1 if _failures > 0 else 0)


func check(holds: bool, what := "") -> void:
	if not holds:
		_failures += 1
		var frames := get_stack().filter(func(frame): return frame.function == _test)
		print("FAILED %s:%s: %s" % [_test, frames[0].line if frames else "", what])


func same(got, wanted) -> void:
	check(is_same(got, wanted) or (typeof(got) == typeof(wanted) and got == wanted), "%s is not %s" % [got, wanted])


func near(got, wanted, within := 0.01) -> void:
	var difference = got - wanted
	var size: float = absf(difference) if difference is float or difference is int else difference.length()
	check(size <= within, "%s is not near %s" % [got, wanted])


## Takes the errors and warnings since the last. There must be `count`, and the last must hold this text.
func said(text: String, count := 1) -> void:
	check(_log.lines.size() == count and text in _log.lines[-1], "%s does not say '%s'" % [_log.lines, text])
	_log.lines.clear()


func frames(count := 1) -> void:
	for i in count:
		await process_frame


func made(object: Object, properties := {}):
	for key in properties:
		check(key in object, "there is no property " + key)
		object.set(key, properties[key])
	return object


func add(node: Node, properties := {}, parent: Node = null):
	(parent if parent else stage).add_child(made(node, properties))
	return node


## It steps only when told to.
func world_2d(properties := {}) -> RiposteWorld2D:
	return add(RiposteWorld2D.new(), properties.merged({"paused": true, "use_builtin": false}))


func world_3d(properties := {}) -> RiposteWorld3D:
	return add(RiposteWorld3D.new(), properties.merged({"paused": true, "use_builtin": false}))


## In 2D it is 10 pixels in radius, and flies 10 a step.
func bullet(properties := {}) -> RiposteBullet:
	return made(RiposteBullet.new(), properties.merged({"flight_speed": 6.0, "radius": 0.1}))


func pattern(properties := {}, of: RiposteBullet = bullet()) -> RipostePattern:
	return made(RipostePattern.new(), properties.merged({"bullets": [of]}))


## A body, or the static body that is given, with one shape.
func solid(shape: Resource, properties := {}, body: Node = null):
	var planar := shape is Shape2D
	if body == null:
		body = RiposteBody2D.new() if planar else RiposteBody3D.new()
	add(CollisionShape2D.new() if planar else CollisionShape3D.new(), {"shape": shape}, body)
	return add(body, properties)


func circle(radius: float) -> CircleShape2D:
	return made(CircleShape2D.new(), {"radius": radius})


## A list that grows by the arguments of each emission.
func heard(from: Signal) -> Array:
	var all := []
	from.connect(func(...arguments): all.append(arguments))
	return all


## What is drawn: for each MultiMesh, its visible instances as lists of numbers.
func drawn(world: Node) -> Array:
	var layers := []
	for child in world.get_children(true):
		if child is MultiMeshInstance2D or child is MultiMeshInstance3D:
			var mesh: MultiMesh = child.multimesh
			var stride := (12 if child is Node2D else 16) + (4 if mesh.use_custom_data else 0)
			var buffer := mesh.buffer
			if mesh.visible_instance_count > 0 and child.visible:
				layers.append(range(mesh.visible_instance_count).map(
						func(i): return buffer.slice(i * stride, (i + 1) * stride)))
	return layers
