@tool
class_name ForgiveRulesLoader
extends ResourceFormatLoader
## Opens a rules file as a [ForgiveRules]. Godot uses it by itself.
##
## It leaves other TOML files alone, so that they are not exported with the game.

const _Rules := preload("forgive_rules.gd")


func _get_recognized_extensions() -> PackedStringArray:
	return ["toml"]


func _recognize_path(path: String, _type: StringName) -> bool:
	return _is_rules(path)


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if _is_rules(path) else ""


func _get_resource_script_class(path: String) -> String:
	return "ForgiveRules" if _is_rules(path) else ""


func _load(path: String, _original: String, _sub_threads: bool, _cache_mode: int) -> Variant:
	var rules: _Rules = _Rules.new()
	rules._open(path)
	return rules


static func _is_rules(path: String) -> bool:
	if path.get_extension().to_lower() != "toml" or not FileAccess.file_exists(path):
		return false
	return ForgiveDriver._is_rules_file(FileAccess.get_file_as_bytes(path))
