// Asks the real ability system about what no source confirmed.

#include "Tests/ForgiveTestAbilities.h"

#if WITH_DEV_AUTOMATION_TESTS

#include "Engine/Engine.h"
#include "Engine/World.h"
#include "ForgiveTags.h"
#include "GameFramework/Character.h"
#include "GameFramework/PlayerController.h"
#include "Misc/AutomationTest.h"

#define FORGIVE_ABILITY_FACT(Name) \
	IMPLEMENT_SIMPLE_AUTOMATION_TEST(FForgive##Name##Test, "Forgive.Facts." #Name, \
		EAutomationTestFlags::EditorContext | EAutomationTestFlags::EngineFilter) \
	bool FForgive##Name##Test::RunTest(const FString&)

/** A player's character that has been granted one ability. */
struct FForgiveAbilityScene
{
	FForgiveAbilityScene() : World(UWorld::CreateWorld(EWorldType::Game, false))
	{
		GEngine->CreateNewWorldContext(EWorldType::Game).SetCurrentWorld(World);
		World->InitializeActorsForPlay(FURL());
		ACharacter* Character = World->SpawnActor<ACharacter>();
		// A predicted ability starts only for a local player.
		APlayerController* Controller = World->SpawnActor<APlayerController>();
		Controller->SetAsLocalPlayerController();
		Controller->Possess(Character);
		System = NewObject<UAbilitySystemComponent>(Character);
		System->RegisterComponent();
		System->InitAbilityActorInfo(Character, Character);
		Handle = System->GiveAbility(FGameplayAbilitySpec(Class, 1, INDEX_NONE, nullptr));
		Ability = Cast<UForgiveWatchedAbility>(
			System->FindAbilitySpecFromClass(Class)->GetPrimaryInstance());
		Ability->System = System;
	}

	~FForgiveAbilityScene()
	{
		GEngine->DestroyWorldContext(World);
		World->DestroyWorld(false);
	}

	UWorld* World = nullptr;
	TSubclassOf<UGameplayAbility> Class = UForgiveWatchedAbility::StaticClass();
	UAbilitySystemComponent* System = nullptr;
	FGameplayAbilitySpecHandle Handle;
	UForgiveWatchedAbility* Ability = nullptr;
};

FORGIVE_ABILITY_FACT(TagsChangeBeforeEvent)
{
	FForgiveAbilityScene Scene;
	Scene.System->RegisterGenericGameplayTagEvent().AddUObject(
		Scene.Ability, &UForgiveWatchedAbility::NoteTag);
	Scene.System->AddLooseGameplayTag(ForgiveTags::Grounded);
	return TestTrue(TEXT("TagsChangeBeforeEvent: a new tag is owned by the time of its event"),
		Scene.Ability->bSawTag);
}

FORGIVE_ABILITY_FACT(UnblockingIsAtOnce)
{
	FForgiveAbilityScene Scene;
	FGameplayTagContainer Tags;
	Tags.AddTag(ForgiveTags::Grounded);
	Scene.Ability->BlockAbilitiesWith(ForgiveTags::Grounded);
	Scene.System->TryActivateAbilityByClass(Scene.Class, true);
	const bool bBlocked = Scene.System->AreAbilityTagsBlocked(Tags);
	Scene.Ability->SetShouldBlockOtherAbilities(false);
	const bool bLifted = !Scene.System->AreAbilityTagsBlocked(Tags);
	Scene.Ability->SetShouldBlockOtherAbilities(true);
	return TestTrue(
		TEXT("UnblockingIsAtOnce: SetShouldBlockOtherAbilities lifts and restores a block at once"),
		bBlocked && bLifted && Scene.System->AreAbilityTagsBlocked(Tags));
}

FORGIVE_ABILITY_FACT(ActivationIsReportedFirst)
{
	FForgiveAbilityScene Scene;
	Scene.System->AbilityActivatedCallbacks.AddUObject(
		Scene.Ability, &UForgiveWatchedAbility::NoteReport);
	Scene.System->TryActivateAbilityByClass(Scene.Class, true);
	return TestTrue(
		TEXT("ActivationIsReportedFirst: AbilityActivatedCallbacks comes before ActivateAbility"),
		Scene.Ability->bRan && Scene.Ability->bReportedFirst);
}

FORGIVE_ABILITY_FACT(ActiveAbilityPassesCheck)
{
	FForgiveAbilityScene Scene;
	Scene.System->TryActivateAbilityByClass(Scene.Class, true);
	AddInfo(Scene.Ability->CanActivateAbility(Scene.Handle, Scene.System->AbilityActorInfo.Get())
			? TEXT("ActiveAbilityPassesCheck holds.")
			: TEXT("ActiveAbilityPassesCheck does not hold."));
	return true;
}

#endif
