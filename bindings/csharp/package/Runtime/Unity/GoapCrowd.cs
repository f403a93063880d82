#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Goap
{
/// <summary>Updates the agents of a scene. A scene usually has one.</summary>
public class GoapCrowd : MonoBehaviour
{
    [Tooltip("The coordinates that count in a distance.")]
    public Axes axes = Axes.XZ;
    [Tooltip("The names by which bodies, sights and actions refer to kinds of entity.")]
    public string[] tags = {};
    [Tooltip("The most turns of agents in a frame. 0 is no limit.")]
    public int agentsPerFrame;
    [Tooltip("The most work of searches in a frame. With 0 it follows the time of the frame.")]
    public int expansionsPerFrame;

    Stage stage;

    /// <summary>It is made on first use, so the order of scripts does not matter.</summary>
    public Stage Stage => stage ?? (stage = CreateStage());

    /// <summary>Override it for a mover, a terrain or levels of detail.</summary>
    protected virtual void Configure(WorldOptions world, CrowdOptions crowd) { }

    protected virtual void Update() => Stage.Advance(Time.deltaTime);

    protected virtual void OnDestroy() => stage?.Dispose();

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
