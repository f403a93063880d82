// What the sample shows itself with.

namespace UnityEngine
{
public struct Color
{
    public static Color red => default;
    public static Color green => default;
    public static Color cyan => default;
    public static Color yellow => default;
}

public struct Rect
{
    public Rect(float x, float y, float width, float height) { }
}

public struct Vector2
{
    public Vector2(float x, float y) { }
}

public sealed class Texture2D : Object
{
    public static Texture2D whiteTexture => new Texture2D();
}

public sealed class Sprite : Object
{
    public static Sprite Create(
        Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) => new Sprite();
}

public sealed class SpriteRenderer : Component
{
    public Sprite sprite { get; set; }
    public Color color { get; set; }
}

public class GUI
{
    internal static string LastLabel;

    public static void Label(Rect position, string text) => LastLabel = text;
}
}
