@tool
class_name ForgiveRulesSaver
extends ResourceFormatSaver
## Saves a [ForgiveRules] as a rules file, after an edit in the inspector. Godot uses it by itself.

const _Rules := preload("forgive_rules.gd")


func _recognize(resource: Resource) -> bool:
	return resource is _Rules


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["toml"] if resource is _Rules else []


func _save(resource: Resource, path: String, _flags: int) -> Error:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(resource._bytes)
	file.flush()
	if path == resource._path:
		resource._on_disk = resource._bytes
	return file.get_error()
