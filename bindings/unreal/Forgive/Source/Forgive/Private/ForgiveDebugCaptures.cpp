#include "ForgiveDebug.h"

#include "ForgiveLog.h"
#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "HAL/FileManager.h"
#include "HAL/IConsoleManager.h"
#include "Misc/DateTime.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

namespace ForgiveDebug
{
fgv_playtest Playtest = {};

/** A player's number is the place of its controller here, which outlives the pawns. */
static TArray<TWeakObjectPtr<AController>> Players;

FString JoinsPlaytest(const AActor* Actor, fgv_playtest& Joined)
{
	const APawn* Pawn = Playtest.id != 0 && Joined.id != Playtest.id ? Cast<APawn>(Actor) : nullptr;
	if (!Pawn || !Pawn->IsPlayerControlled() || !Pawn->GetController())
	{
		return FString();
	}
	Joined = Playtest;
	const TWeakObjectPtr<AController> Controller = Pawn->GetController();
	// Another level has new controllers.
	const int32 Gone = Players.IndexOfByPredicate(
		[](const TWeakObjectPtr<AController>& Player) { return !Player.IsValid(); });
	if (Gone != INDEX_NONE && !Players.Contains(Controller))
	{
		Players[Gone] = Controller;
	}
	return FString::Printf(TEXT("Player %d%s"), Players.AddUnique(Controller) + 1,
		Pawn->IsLocallyControlled() ? TEXT("") : TEXT(" on the server"));
}

static void StartCapture(const TArray<FString>&, UWorld*)
{
	if (Playtest.id == 0)
	{
		fgv_playtest_config Config = {};
		fgv_playtest_config_init(&Config, sizeof Config);
		fgv_playtest_create(&Config, &Playtest);
	}
	UE_LOG(LogForgive, Display,
		TEXT("Capturing each player's pawn. Run Forgive.SaveCapture after a lost press."));
}

void StopCapture(const TArray<FString>&, UWorld*)
{
	if (Playtest.id != 0)
	{
		fgv_playtest_destroy(Playtest);
	}
	Playtest = {};
	Players.Reset();
}

static void SaveCapture(const TArray<FString>&, UWorld*)
{
	if (Players.IsEmpty())
	{
		UE_LOG(LogForgive, Error,
			TEXT("Nothing has been captured: run Forgive.StartCapture, and play a pawn that "
				 "has a Forgive jump or intent component."));
		return;
	}
	size_t Size = 0;
	{
		FForgiveErrorTrap Trap;
		fgv_playtest_save_capture(Playtest, nullptr, 0, &Size);
	}
	TArray<uint8> Bytes;
	Bytes.SetNum(static_cast<int32>(Size));
	if (fgv_playtest_save_capture(Playtest, Bytes.GetData(), Size, &Size) != FGV_OK)
	{
		return;
	}

	const FString Folder = FPaths::ConvertRelativePathToFull(
		FPaths::Combine(FPaths::ProjectSavedDir(), TEXT("Forgive")));
	const FString Path =
		FPaths::Combine(Folder, FString::Printf(TEXT("%s.fgvc"), *FDateTime::Now().ToString()));
	IFileManager::Get().MakeDirectory(*Folder, true);
	if (FFileHelper::SaveArrayToFile(Bytes, *Path))
	{
		UE_LOG(LogForgive, Display, TEXT("Saved. Read it with: forgive why \"%s\""), *Path);
	}
	else
	{
		UE_LOG(LogForgive, Error, TEXT("%s could not be written: check its folder and the disk."),
			*Path);
	}
}

static FAutoConsoleCommandWithWorldAndArgs StartCommand(TEXT("Forgive.StartCapture"),
	TEXT("Keeps the presses of each player's pawns from now on, for Forgive.SaveCapture."),
	FConsoleCommandWithWorldAndArgsDelegate::CreateStatic(&StartCapture));

static FAutoConsoleCommandWithWorldAndArgs StopCommand(TEXT("Forgive.StopCapture"),
	TEXT("Stops capturing, and forgets what has not been saved."),
	FConsoleCommandWithWorldAndArgsDelegate::CreateStatic(&StopCapture));

static FAutoConsoleCommandWithWorldAndArgs SaveCommand(TEXT("Forgive.SaveCapture"),
	TEXT("Writes the capture to Saved/Forgive, for the command `forgive why`."),
	FConsoleCommandWithWorldAndArgsDelegate::CreateStatic(&SaveCapture));
}
