#if UNITY_5_3_OR_NEWER
using System;
using UnityEngine;

namespace Goap
{
/// <summary>Updates the agents of a scene. A scene usually has one.</summary>
public class GoapCrowd : MonoBehaviour
{
    [Tooltip("The coordinates that count in a distance. A 2D game has XY.")]
    public Axes axes = Axes.XZ;
    [Tooltip("The names by which bodies, sights and actions refer to kinds of entity.")]
    public string[] tags = {};
    [Tooltip("The most turns of agents in a frame. 0 is no limit.")]
    public int agentsPerFrame;
    [Tooltip("The most work of searches in a frame. With 0 it follows the time of the frame.")]
    public int expansionsPerFrame;
    [Tooltip("For idle games: agents do what they would have done while the app was paused.")]
    public bool catchUpAfterPause;
    [Tooltip("Bodies that have a NavMeshAgent travel by it.")]
    public bool moveByNavMesh;

    Stage stage;
    // A reload of the scripts keeps these private fields too, since their types can be serialized.
    Absence goapAbsence;
#if UNITY_EDITOR
    Handover goapHandover;
#endif

    /// <summary>It is made on first use, so the order of scripts does not matter.</summary>
    public Stage Stage
    {
        get {
            if (stage != null) return stage;
            stage = CreateStage();
#if UNITY_EDITOR
            Handover handover = goapHandover;
            goapHandover = default;
            handover.GiveTo(stage);
#endif
            return stage;
        }
    }

    /// <summary>Raised after a pause that `catchUpAfterPause` has made up for.</summary>
    public event Action<Summary> CaughtUp;

    /// <summary>Measures a pause. Override it for a clock that the player cannot set.</summary>
    protected virtual DateTime UtcNow => DateTime.UtcNow;

    /// <summary>Override it for a mover, a terrain or levels of detail.</summary>
    protected virtual void Configure(WorldOptions world, CrowdOptions crowd) { }

    /// <summary>
    /// Runs once for each domain asset. Override it for a striker, or for behaviors that the files
    /// name.
    /// </summary>
    protected virtual Registry CreateRegistry(Stage stage) => new Registry(
        stage.Instance, stage.World);

    protected virtual void Update()
    {
        // A frame that still comes during a pause is played, so it is no time away.
        if (goapAbsence.IsAway) goapAbsence.Begin(UtcNow);
        Stage.Advance(goapAbsence.Uncounted(Time.deltaTime));
    }

    protected virtual void OnApplicationPause(bool paused)
    {
        if (paused)
        {
            if (!goapAbsence.IsAway) goapAbsence.Begin(UtcNow);
            return;
        }
        // Unity also says at the start that the app is not paused.
        if (!goapAbsence.IsAway) return;
        double away = goapAbsence.End(UtcNow, counts: catchUpAfterPause && isActiveAndEnabled);
        if (away <= 0) return;
        Summary summary = Stage.CatchUp(away);
        CaughtUp?.Invoke(summary);
    }

    protected virtual void OnDestroy() => stage?.Dispose();

    internal Registry CreateRegistryFor(Stage stage) => CreateRegistry(stage);

#if UNITY_EDITOR
    internal void HandOver()
    {
        if (stage != null && !stage.Instance.Handle.IsClosed) goapHandover = new Handover(stage);
    }

    internal void StartAfresh()
    {
        Stage last = stage;
        stage = null;
        goapAbsence = default;
        goapHandover = default;
        last?.Dispose();
    }
#endif

    Stage CreateStage()
    {
        var world = new WorldOptions { Axes = axes };
        var crowd = new CrowdOptions();
        world.Tags.AddRange(tags);
        Configure(world, crowd);
        var created = new Stage(this, world, crowd);
        created.Crowd.SetBudget(agentsPerFrame, expansionsPerFrame);
        return created;
    }
}
}
#endif
