using UnrealBuildTool;

// A game's own module, with the code that the guide shows.
public class Game : ModuleRules
{
	public Game(ReadOnlyTargetRules Target) : base(Target)
	{
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "EnhancedInput" });
		PublicDependencyModuleNames.AddRange(new[] { "Forgive", "GameplayTags" });
		PublicDependencyModuleNames.AddRange(new[] { "ForgiveAbilities", "GameplayAbilities", "GameplayTasks" });
	}
}
