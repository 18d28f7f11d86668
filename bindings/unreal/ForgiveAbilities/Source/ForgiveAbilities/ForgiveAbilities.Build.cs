using UnrealBuildTool;

public class ForgiveAbilities : ModuleRules
{
	public ForgiveAbilities(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(
			new[] { "Core", "CoreUObject", "Engine", "Forgive", "GameplayAbilities", "GameplayTags",
				"GameplayTasks" });
	}
}
