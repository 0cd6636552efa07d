// The little that we use of two Emscripten modules. src/build/decoders-plugin.ts turns them into ES modules.

declare module 'virtual:draco' {
  interface Attribute {
    num_components(): number;
  }
  interface Mesh {
    num_points(): number;
    num_faces(): number;
  }
  interface Decoder {
    DecodeArrayToMesh(bytes: Uint8Array, length: number, mesh: Mesh): { ok(): boolean; error_msg(): string };
    GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute & { ptr: number };
    GetAttributeDataArrayForAllPoints(
      mesh: Mesh,
      attribute: Attribute,
      type: number,
      length: number,
      to: number,
    ): boolean;
    GetTrianglesUInt32Array(mesh: Mesh, length: number, to: number): boolean;
  }
  export default function create(options: { wasmBinary?: Uint8Array; printErr(): void }): Promise<{
    Decoder: new () => Decoder;
    Mesh: new () => Mesh;
    HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(length: number): number;
    _free(address: number): void;
    destroy(object: unknown): void;
  }>;
}

declare module 'virtual:basis' {
  interface Ktx2File {
    isValid(): boolean;
    startTranscoding(): boolean;
    getImageTranscodedSizeInBytes(level: number, layer: number, face: number, format: number): number;
    transcodeImage(
      to: Uint8Array,
      level: number,
      layer: number,
      face: number,
      format: number,
      ...flags: number[]
    ): boolean;
    close(): void;
    delete(): void;
  }
  export default function create(options: { wasmBinary?: Uint8Array; printErr(): void }): Promise<{
    KTX2File: new (bytes: Uint8Array) => Ktx2File;
    initializeBasis(): void;
  }>;
}
