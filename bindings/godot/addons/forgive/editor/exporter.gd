@tool
extends EditorExportPlugin
# Godot's first scan of a project comes before it knows the loader, so it takes a rules file for
# plain text, which it would not export.


static func find_rules(folder: EditorFileSystemDirectory = null) -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	folder = folder if folder else files.get_filesystem()
	for index: int in folder.get_file_count():
		var path: String = folder.get_file_path(index)
		if folder.get_file_type(index) == &"TextFile" and path.get_extension() == "toml":
			if ResourceLoader.exists(path):
				files.update_file(path)
	for index: int in folder.get_subdir_count():
		find_rules(folder.get_subdir(index))


func _get_name() -> String:
	return "Forgive"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	find_rules()
