/// What the system says of heat, power and memory. An app reports these, and Folio eases off.
public struct DeviceConditions: Sendable, Hashable {
  /// How hot the device is, in the steps of `ProcessInfo.ThermalState`.
  public struct Heat: RawRepresentable, Sendable, Hashable, Comparable {
    /// From 0, normal, to 3, critical.
    public let rawValue: Int

    /// Makes a step from `ProcessInfo.ThermalState.rawValue`.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// Normal.
    public static let nominal: Heat = Heat(rawValue: 0)
    /// Slightly warm.
    public static let fair: Heat = Heat(rawValue: 1)
    /// Hot enough that the system slows the device.
    public static let serious: Heat = Heat(rawValue: 2)
    /// The device must cool down.
    public static let critical: Heat = Heat(rawValue: 3)

    /// Hotter is greater.
    public static func < (left: Heat, right: Heat) -> Bool { left.rawValue < right.rawValue }
  }

  /// How hot the device is.
  public var heat: Heat
  /// Whether Low Power Mode is on.
  public var isLowPower: Bool
  /// Whether the system asks for memory back.
  public var isLowOnMemory: Bool

  /// By default all is well.
  public init(heat: Heat = .nominal, isLowPower: Bool = false, isLowOnMemory: Bool = false) {
    self.heat = heat
    self.isLowPower = isLowPower
    self.isLowOnMemory = isLowOnMemory
  }

  /// Indexing can wait; an answer that the person is waiting for cannot, and is only slowed.
  package var pausesIndexing: Bool { heat >= .serious || isLowPower }

  package func threads(of available: Int) -> Int {
    heat >= .critical ? 1 : max(1, pausesIndexing ? available / 2 : available)
  }
}
