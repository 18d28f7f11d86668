extends RefCounted
# Writes a node's capture to a file.

const _FOLDER: String = "user://forgive"


# A path in the user's folder that no file has yet.
static func new_path(title: String) -> String:
	var time: String = Time.get_datetime_string_from_system().replace(":", "-")
	var stem: String = _FOLDER.path_join("%s-%s" % [title.validate_filename(), time])
	var path: String = stem + ".fgvc"
	var count: int = 1
	while FileAccess.file_exists(path):
		count += 1
		path = "%s-%d.fgvc" % [stem, count]
	return path


static func write(path: String, bytes: PackedByteArray) -> Error:
	if path.begins_with(_FOLDER):
		DirAccess.make_dir_recursive_absolute(_FOLDER)
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	var is_whole: bool = FileAccess.get_file_as_bytes(path) == bytes
	return OK if is_whole else ERR_FILE_CANT_WRITE
