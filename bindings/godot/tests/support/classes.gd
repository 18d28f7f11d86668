extends RefCounted
## Finds the addon's native classes and their public members.

const _PRIVATE: Array[String] = ["ForgiveDriver", "ForgiveEditor"]
const _HIDDEN: int = PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP | PROPERTY_USAGE_CATEGORY


static func native() -> Array:
	return Array(ClassDB.get_class_list()).filter(
		func(title: String) -> bool: return title.begins_with("Forgive") and title not in _PRIVATE
	)


## Leaves out the private members, and the inspector's headings.
static func public(members: Array) -> Array:
	return members.filter(
		func(member: Dictionary) -> bool:
			return member.name[0] not in "_@" and not member.get("usage", 0) & _HIDDEN
	)


## The properties that a scene or a resource file holds for [param object].
static func stored(object: Object) -> Array:
	return public(object.get_script().get_script_property_list()).filter(
		func(property: Dictionary) -> bool: return property.usage & PROPERTY_USAGE_STORAGE
	)
