class_name TestRun
extends SceneTree
## Runs each `test_*` method of each script in res://cases, or those whose name holds the first
## user argument. The engine's own errors go to stderr, where `cargo xtask test godot` reads them.

const Case := preload("res://support/case.gd")

var _passed: int = 0
var _failed: int = 0


func _initialize() -> void:
	await process_frame
	var filter: String = "".join(OS.get_cmdline_user_args())
	for file: String in DirAccess.get_files_at("res://cases"):
		if file.get_extension() != "gd":
			continue
		var script: GDScript = load("res://cases/" + file)
		for method: Dictionary in script.get_script_method_list():
			var title: String = "%s::%s" % [file.get_basename(), method.name.trim_prefix("test_")]
			if method.name.begins_with("test_") and (filter.is_empty() or filter in title):
				await _run(script, method.name, title)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(0 if _passed > 0 and _failed == 0 else 1)


func _run(script: GDScript, method: String, title: String) -> void:
	for variant: Dictionary in script.variants():
		var case: Case = script.new()
		for property: String in variant:
			case.set(property, variant[property])
		root.add_child(case)
		await case.call(method)
		var faults: PackedStringArray = case.faults()
		case.free()
		var label: String = title + (" %s" % variant if variant else "")
		print("test %s ... %s" % [label, "FAILED" if faults else "ok"])
		if faults:
			print("    " + "\n    ".join(faults))
			_failed += 1
		else:
			_passed += 1
		await process_frame
