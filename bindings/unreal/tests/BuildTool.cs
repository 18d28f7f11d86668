// A double of Unreal's build tool. engine/README.md explains the marks that name each source.
//
// BuildTool PLATFORM PROCESSOR+... FILE.Build.cs... prints a line of MODULE, KIND and VALUE for each
// module that a module sees, and for each module and library that it links.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UnrealBuildTool
{
	// Sentry: Sentry.Build.cs.
	public enum UnrealTargetPlatform { Win64, Linux, LinuxArm64, Mac, Android, IOS }

	// Sentry: Sentry.Build.cs has Arm64. Unconfirmed: X64, and the text of any other.
	public enum UnrealArch { X64, Arm64, arm64ec, IOSSimulator }

	// Unconfirmed: plugins whose licences are unknown loop over it.
	public class UnrealArchitectures
	{
		public IEnumerable<UnrealArch> Architectures { get; internal set; }
	}

	// Sentry: Sentry.Build.cs has Platform.
	public class ReadOnlyTargetRules
	{
		public UnrealArchitectures Architectures { get; } = new UnrealArchitectures();
		public UnrealTargetPlatform Platform { get; internal set; }
	}

	// Unconfirmed.
	public class BuildException : Exception
	{
		public BuildException(string Format, params object[] Arguments)
			: base(string.Format(Format, Arguments)) {}
	}

	public class ModuleRules
	{
		// Guide: Integrating Third-Party Libraries.
		public enum ModuleType { CPlusPlus, External }
		public ModuleType Type;
		public ModuleRules(ReadOnlyTargetRules Target) {}

		// Sentry: Sentry.Build.cs.
		public enum PCHUsageMode { Default, UseExplicitOrSharedPCHs }
		public PCHUsageMode PCHUsage;
		public string ModuleDirectory => BuildTool.Folders[GetType().Name];
		public List<string> PublicDependencyModuleNames = new List<string>();
		public List<string> PrivateDependencyModuleNames = new List<string>();
		public List<string> PublicAdditionalLibraries = new List<string>();
		public List<string> PublicSystemLibraries = new List<string>();
	}

	static class BuildTool
	{
		public static Dictionary<string, string> Folders;
		static Dictionary<string, ModuleRules> Rules;

		// Assumed: public dependencies pass on to the modules that depend on this one.
		static IEnumerable<string> Offered(string Name) => Rules.ContainsKey(Name)
			? Rules[Name].PublicDependencyModuleNames.SelectMany(Offered).Append(Name)
			: Name == "GameplayAbilities" ? new[] { Name, "GameplayTasks" } : new[] { Name };

		static void Print(string Module, string Kind, IEnumerable<string> Values)
		{
			foreach (string Value in Values)
			{
				Console.WriteLine($"{Module}\t{Kind}\t{Value}");
			}
		}

		static int Main(string[] Arguments)
		{
			var Target = new ReadOnlyTargetRules();
			Target.Platform = (UnrealTargetPlatform)Enum.Parse(typeof(UnrealTargetPlatform), Arguments[0]);
			Target.Architectures.Architectures = Arguments[1].Split('+')
				.Select(Name => (UnrealArch)Enum.Parse(typeof(UnrealArch), Name, true));
			Folders = Arguments.Skip(2).ToDictionary(
				Script => Path.GetFileName(Script).Replace(".Build.cs", ""), Path.GetDirectoryName);
			try
			{
				Rules = Folders.Keys.ToDictionary(
					Name => Name, Name => (ModuleRules)Activator.CreateInstance(Type.GetType(Name), Target));
			}
			catch (Exception Error) when (Error.InnerException is BuildException)
			{
				Console.Error.WriteLine(Error.InnerException.Message);
				return 1;
			}

			var Externals = Rules.Where(Pair => Pair.Value.Type == ModuleRules.ModuleType.External)
				.Select(Pair => Pair.Key).ToList();
			foreach (string Name in Rules.Keys.Except(Externals))
			{
				var Seen = Rules[Name].PrivateDependencyModuleNames.Append(Name).SelectMany(Offered);
				var Linked = Seen.Intersect(Externals).Select(External => Rules[External]);
				Print(Name, "sees", Seen.Except(Externals));
				// Sixze/ALS-Refactored#312: on Windows, only direct dependencies are linked.
				var Direct = Rules[Name].PublicDependencyModuleNames.Concat(Rules[Name].PrivateDependencyModuleNames);
				Print(Name, "links", Direct.Except(Externals));
				Print(Name, "library", Linked.SelectMany(External => External.PublicAdditionalLibraries));
				Print(Name, "system", Linked.SelectMany(External => External.PublicSystemLibraries));
			}
			return 0;
		}
	}
}
