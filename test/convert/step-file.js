// Writes small STEP files. It runs in Node and in the browser.

const real = (value) => value.toExponential(12).toUpperCase();
const UNITS = {
  mm: () => '(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.))',
  m: () => '(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT($,.METRE.))',
  inch: (add) =>
    `(CONVERSION_BASED_UNIT('INCH',${add(`LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),${add(UNITS.mm())})`)}) ` +
    `LENGTH_UNIT() NAMED_UNIT(${add('DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)')}))`,
};

/** Names are written as they are given, so they may hold STEP's escapes. */
export class Step {
  lines = [];
  styles = [];
  points = {};
  add = (entity) => `#${this.lines.push(`#${this.lines.length + 1}=${entity};`)}`;

  constructor({ unit = 'mm', program = 'a test' } = {}) {
    const { add } = this;
    this.program = program;
    const units = [add(UNITS[unit](add)), add('(NAMED_UNIT(*) PLANE_ANGLE_UNIT() SI_UNIT($,.RADIAN.))')];
    this.space = add(
      `(GEOMETRIC_REPRESENTATION_CONTEXT(3) GLOBAL_UNIT_ASSIGNED_CONTEXT((${units})) REPRESENTATION_CONTEXT('',''))`,
    );
    this.application = add("APPLICATION_CONTEXT('automotive design')");
    this.origin = this.axes([0, 0, 0]);
  }

  /** Faces are joined into a solid by the points that they share. */
  point = (at) => (this.points[at] ??= this.add(`CARTESIAN_POINT('',(${at.map(real)}))`));

  axes(at, z = [0, 0, 1], x = [1, 0, 0]) {
    const directions = [z, x].map((along) => this.add(`DIRECTION('',(${along.map(real)}))`));
    return this.add(`AXIS2_PLACEMENT_3D('',${this.point(at)},${directions})`);
  }

  paint(item, color) {
    if (!color) return item;
    const wrappers = [
      "FILL_AREA_STYLE_COLOUR('',%)",
      "FILL_AREA_STYLE('',(%))",
      'SURFACE_STYLE_FILL_AREA(%)',
      "SURFACE_SIDE_STYLE('',(%))",
      'SURFACE_STYLE_USAGE(.BOTH.,%)',
      'PRESENTATION_STYLE_ASSIGNMENT((%))',
    ];
    const style = wrappers.reduce(
      (inner, outer) => this.add(outer.replace('%', inner)),
      this.add(`COLOUR_RGB('',${color.map(real)})`),
    );
    this.styles.push(this.add(`STYLED_ITEM('',(${style}),${item})`));
    return item;
  }

  /** A solid from one corner to the other. `top` is the colour of its +z face. */
  box(low, high, { name = '', color, top } = {}) {
    const faces = [0, 1, 2].flatMap((axis) =>
      [-1, 1].map((side) => {
        const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
        const corners = [
          [low, low],
          [high, low],
          [high, high],
          [low, high],
        ].map(([first, second]) =>
          Object.assign([], { [axis]: (side < 0 ? low : high)[axis], [u]: first[u], [v]: second[v] }),
        );
        if (side < 0) corners.reverse();
        const plane = this.axes(corners[0], [0, 0, 0].with(axis, side), [0, 0, 0].with(u, 1));
        const bound = this.add(`FACE_OUTER_BOUND('',${this.add(`POLY_LOOP('',(${corners.map(this.point)}))`)},.T.)`);
        const face = this.add(`FACE_SURFACE('',(${bound}),${this.add(`PLANE('',${plane})`)},.T.)`);
        return this.paint(face, axis === 2 && side > 0 && top);
      }),
    );
    return this.paint(this.add(`FACETED_BREP('${name}',${this.add(`CLOSED_SHELL('',(${faces}))`)})`), color);
  }

  ball(radius) {
    const { add } = this;
    const pole = add(`VERTEX_LOOP('',${add(`VERTEX_POINT('',${this.point([0, 0, -radius])})`)})`);
    const face = add(
      `ADVANCED_FACE('',(${add(`FACE_BOUND('',${pole},.T.)`)}),${add(`SPHERICAL_SURFACE('',${this.origin},${real(radius)})`)},.T.)`,
    );
    return add(`MANIFOLD_SOLID_BREP('',${add(`CLOSED_SHELL('',(${face}))`)})`);
  }

  /** A part, or with no solids an assembly. Each of `uses` is `[product, name, place, zAxis, xAxis]`. */
  product(name, solids = [], uses = []) {
    const { add, application } = this;
    const product = add(`PRODUCT('${name}','${name}','',(${add(`PRODUCT_CONTEXT('',${application},'mechanical')`)}))`);
    const context = add(`PRODUCT_DEFINITION_CONTEXT('part definition',${application},'design')`);
    const definition = add(
      `PRODUCT_DEFINITION('design','',${add(`PRODUCT_DEFINITION_FORMATION('','',${product})`)},${context})`,
    );
    const places = uses.map(([, , ...axes]) => this.axes(...axes));
    const shape = add(`SHAPE_REPRESENTATION('',(${[this.origin, ...places, ...solids]}),${this.space})`);
    add(`SHAPE_DEFINITION_REPRESENTATION(${add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${shape})`);
    uses.forEach(([used, instance], at) => {
      const use = add(`NEXT_ASSEMBLY_USAGE_OCCURRENCE('${at}','${instance}','',${definition},${used.definition},$)`);
      const move = add(`ITEM_DEFINED_TRANSFORMATION('','',${this.origin},${places[at]})`);
      const relation = add(
        `(REPRESENTATION_RELATIONSHIP('','',${used.shape},${shape}) REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(${move}) SHAPE_REPRESENTATION_RELATIONSHIP())`,
      );
      add(`CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(${relation},${add(`PRODUCT_DEFINITION_SHAPE('','',${use})`)})`);
    });
    return { definition, shape };
  }

  text() {
    const styles = `#${this.lines.length + 1}=MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(${this.styles}),${this.space});`;
    const header = [
      "FILE_DESCRIPTION((''),'2;1');",
      `FILE_NAME('','',(''),(''),'','${this.program}','');`,
      "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));",
    ];
    const data = [...this.lines, ...(this.styles.length ? [styles] : [])];
    return [
      'ISO-10303-21;',
      'HEADER;',
      ...header,
      'ENDSEC;',
      'DATA;',
      ...data,
      'ENDSEC;',
      'END-ISO-10303-21;',
      '',
    ].join('\n');
  }
}

/** A red plate of 100 × 40 × 10 with z up, and on it two posts of a blue peg under a cap: 35 high in all. */
export function table(options) {
  const file = new Step(options);
  const plate = file.product('Plate', [file.box([0, 0, 0], [100, 40, 10], { color: [1, 0, 0] })]);
  const peg = file.product('Peg', [file.box([0, 0, 0], [4, 4, 20], { color: [0, 0, 0.5] })]);
  const cap = file.product('H\\X2\\00FC\\X0\\tchen', [file.box([0, 0, 0], [4, 4, 2]), file.box([0, 0, 3], [4, 4, 5])]);
  const post = file.product(
    'Post',
    [],
    [
      [peg, 'NAUO1', [0, 0, 0]],
      [cap, '', [0, 0, 20]],
    ],
  );
  file.product(
    'Table',
    [],
    [
      [plate, 'Plate:1', [0, 0, 0]],
      [post, 'Post, left', [10, 10, 10]],
      [post, 'Post, right', [80, 10, 10]],
    ],
  );
  return file.text();
}
