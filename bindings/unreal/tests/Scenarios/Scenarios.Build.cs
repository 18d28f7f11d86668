using UnrealBuildTool;

public class Scenarios : ModuleRules
{
	public Scenarios(ReadOnlyTargetRules Target) : base(Target)
	{
		PrivateDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "EnhancedInput",
			"Forgive", "ForgiveAbilities", "Game", "GameplayAbilities", "GameplayTags", "GameplayTasks",
			"InputCore" });
	}
}
