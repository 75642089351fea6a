## The add-on's part of the editor. The library starts it, so there is no plugin to turn on.
@tool
extends Node

const Preview := preload("preview.gd")

var _inspector := Inspector.new()
var _exporter := Exporter.new()


func _enter_tree() -> void:
	(get_parent() as EditorPlugin).add_inspector_plugin(_inspector)
	(get_parent() as EditorPlugin).add_export_plugin(_exporter)


func _exit_tree() -> void:
	(get_parent() as EditorPlugin).remove_inspector_plugin(_inspector)
	(get_parent() as EditorPlugin).remove_export_plugin(_exporter)


## Plays a pattern or a bullet above its properties.
class Inspector extends EditorInspectorPlugin:
	func _can_handle(object: Object) -> bool:
		return object is RipostePattern or object is RiposteBullet

	func _parse_begin(object: Object) -> void:
		add_custom_control(Preview.new(object as Resource))


## Godot exports only Resources by itself. This adds the sources that scenes name, and all content in TOML.
class Exporter extends EditorExportPlugin:
	var _added: Dictionary[String, bool] = {}

	func _get_name() -> String:
		return "Riposte"

	func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
		_added.clear()
		_add_toml_under("res://")

	func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
		if path.begins_with("res://addons/riposte/editor/"):
			skip()
		elif type == "PackedScene":
			_add_sources_of((load(path) as PackedScene).get_state())

	func _add_toml_under(folder: String) -> void:
		if FileAccess.file_exists(folder.path_join(".gdignore")):
			return
		var version := RegEx.create_from_string("(?m)^\\W*format\\s*=\\s*\\d")
		for file: String in DirAccess.get_files_at(folder):
			var path: String = folder.path_join(file)
			if file.ends_with(".toml") and version.search(FileAccess.get_file_as_string(path)):
				_add_source(path)
		for inner: String in DirAccess.get_directories_at(folder):
			_add_toml_under(folder.path_join(inner))

	func _add_sources_of(scene: SceneState) -> void:
		for node: int in scene.get_node_count():
			# An instance of another scene has no type here.
			var type: String = scene.get_node_type(node)
			if not (type.is_empty() or type.begins_with("RiposteWorld")):
				continue
			for property: int in scene.get_node_property_count(node):
				var value: Variant = scene.get_node_property_value(node, property)
				if scene.get_node_property_name(node, property) == &"sources" and value is PackedStringArray:
					for source: String in value:
						_add_source(source)

	func _add_source(source: String) -> void:
		var world := RiposteWorld2D.new()
		for file: String in world.get_source_files(source):
			if file.begins_with("res://") and not _added.has(file) and FileAccess.file_exists(file):
				_added[file] = true
				add_file(file, FileAccess.get_file_as_bytes(file), false)
		world.free()
