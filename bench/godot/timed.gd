## Times whole frames. The arguments name a method that sets the work up, its count, and the frames to time.
## Setting up is timed with the first frame, in which worlds bake their content and read their levels.
extends SceneTree

var warm_frames: int = 10
var hits: int = 0
var idle_time: int = 0 ## Microseconds to take off each frame.
var count_items: Callable ## By default, the count that was given.
var stage := Node.new()

var _frames: int = 0
var _times: PackedInt64Array = []
var _last: int = 0


func _initialize() -> void:
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	count_items = arguments[1].to_int
	root.add_child(stage)
	seed(1)
	_last = Time.get_ticks_usec()
	set_up(arguments)
	_frames = arguments[2].to_int()


func set_up(arguments: PackedStringArray) -> void:
	call(arguments[0], arguments[1].to_int())


func frames_past() -> int:
	return _times.size()


func _process(_delta: float) -> bool:
	if _frames == 0:
		return false
	_times.append(_lap())
	if _times.size() < warm_frames + _frames:
		return false
	print("version ", Engine.get_version_info()["string"])
	print("items ", count_items.call())
	print("hits ", float(hits) / _times.size())
	print("start ", _times[0] + _times[1])
	for time: int in _times.slice(-_frames):
		print("frame ", time - idle_time)
	_lap()
	stage.free()
	print("end ", _lap())
	return true


func _lap() -> int:
	var before: int = _last
	_last = Time.get_ticks_usec()
	return _last - before
