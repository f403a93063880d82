#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Goap
{
// A mover by which the engine moves the bodies, and goes on doing so between their turns. It keeps
// the stage apart from the engine's AI module, which a project need not have.
internal abstract class BodyMover : Mover
{
    public static BodyMover Create(GoapCrowd scene, Cast cast, List<Level> levels)
    {
#if GOAP_NAVMESH
        return new NavMeshMover(cast, levels);
#else
        throw new NotSupportedException(
            $"{scene.name} has Move By Nav Mesh, which needs the built-in package \"AI\".");
#endif
    }

    // Puts it there at once.
    public abstract void Place(GoapBody body, Vector3 position);
    // The library does not tell its mover of a pause or a restore.
    public abstract void HaltPaused();
    public abstract void HaltAll();
}
}
#endif
