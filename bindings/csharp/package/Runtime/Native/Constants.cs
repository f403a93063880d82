// The constants of goap.h that no public enum has. A test holds them to the header.

namespace Goap
{
internal static partial class Native
{
    public const uint GOAP_VERSION = 10000;
    public const int GOAP_ZERO = -0x40000000;
    public const uint GOAP_SHORT_BUFFER = 5;
    public const long GOAP_SECOND = 1000000;
    public const long GOAP_NEVER = (1L << 61) + 1;

    public const uint GOAP_SHARED = 1 << 0, GOAP_CLAMP = 1 << 1, GOAP_CHANNEL = 1 << 2,
                      GOAP_COMMITTED = 1 << 3, GOAP_ONLINE_ONLY = 1 << 4, GOAP_REQUIRED = 1 << 5,
                      GOAP_TARGET = 1 << 6, GOAP_CONDITION = 1 << 8, GOAP_STOCK = 1 << 9,
                      GOAP_REPORTED = 1 << 10, GOAP_RESERVE = 1 << 11, GOAP_DRAWS = 1 << 12,
                      GOAP_OFFLINE = 1 << 13, GOAP_OFFLINE_EVENTS = 1 << 14;

    public const uint GOAP_POSITION = 0, GOAP_FACING = 1, GOAP_TAGS = 2, GOAP_ACTIVITY = 3,
                      GOAP_HOLDER = 4, GOAP_SQUAD = 5, GOAP_RANK = 6;

    public const uint GOAP_FAILURE = 0, GOAP_SUCCESS = 1, GOAP_RUNNING = 2, GOAP_RUNNING_UNTIL = 3,
                      GOAP_WATCHING = 4;
}
}
