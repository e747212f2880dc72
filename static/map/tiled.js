// A Tiled map: its geometry, and how to paint its tiles.

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const FLIP_DIAGONAL = 0x20000000;
const ID_BITS = 0x0fffffff;

const images = new Map();

/** The image at an address, or null if there is none or it cannot be read. */
export function loadImage(url) {
  if (!url) return null;
  if (!images.has(url)) {
    const image = Object.assign(new Image(), { src: url });
    images.set(url, image.decode().then(() => image, () => null));
  }
  return images.get(url);
}

export class TiledMap {
  #cuts = new Map();

  /** `source` comes from `rooms.maps.map_source`. */
  static async load(source) {
    const pictures = Promise.all(source.images.map(loadImage));
    const response = await fetch(source.url);
    if (!response.ok) throw new Error(`The map could not be loaded (${response.statusText}).`);
    return new TiledMap(await response.json(), await pictures);
  }

  constructor(data, pictures) {
    this.columns = data.width;
    this.rows = data.height;
    this.tileWidth = data.tilewidth;
    this.tileHeight = data.tileheight;
    this.width = this.columns * this.tileWidth;
    this.height = this.rows * this.tileHeight;
    this.layers = data.layers;
    this.tilesets = (data.tilesets ?? []).map((tileset, i) => ({ ...tileset, picture: pictures[i] }));
    const tallest = Math.max(0, ...this.tilesets.map((set) => set.tileheight / this.tileHeight || 0));
    const widest = Math.max(0, ...this.tilesets.map((set) => set.tilewidth / this.tileWidth || 0));
    // Tiles larger than the grid spill upwards and to the right, by this many cells.
    this.spill = Math.ceil(Math.max(tallest, widest, 1)) - 1;
  }

  /** A cell: its index, column and row, and its centre in pixels. Null off the map. */
  cell(column, row) {
    if (column < 0 || row < 0 || column >= this.columns || row >= this.rows) return null;
    const x = Math.floor((column + 0.5) * this.tileWidth);
    const y = Math.floor((row + 0.5) * this.tileHeight);
    return { tile: row * this.columns + column, column, row, x, y };
  }

  cellAt({ x, y }) {
    return this.cell(Math.floor(x / this.tileWidth), Math.floor(y / this.tileHeight));
  }

  cellOf(tile) {
    return this.cell(tile % this.columns, Math.floor(tile / this.columns));
  }

  /** Left, top, width and height, of the cell and `reach` cells around it. */
  box({ column, row }, reach = 0) {
    const { tileWidth: width, tileHeight: height } = this;
    const side = 2 * reach + 1;
    return [(column - reach) * width, (row - reach) * height, side * width, side * height];
  }

  /** Where a tile is in its tileset's image, or null if that image is missing. */
  #cut(id) {
    const tileset = this.tilesets.findLast(({ firstgid }) => firstgid <= id);
    if (!tileset?.picture) return null;
    const { picture, margin = 0, spacing = 0 } = tileset;
    const { tilewidth: width = this.tileWidth, tileheight: height = this.tileHeight } = tileset;
    const columns = Math.floor((picture.width - 2 * margin + spacing) / (width + spacing));
    const number = id - tileset.firstgid;
    const x = margin + (number % columns) * (width + spacing);
    const y = margin + Math.floor(number / columns) * (height + spacing);
    return { picture, x, y, width, height };
  }

  #paintTile(context, gid, column, row, scale) {
    const id = gid & ID_BITS;
    if (!this.#cuts.has(id)) this.#cuts.set(id, this.#cut(id));
    const cut = this.#cuts.get(id);
    const { width, height } = cut ?? { width: this.tileWidth, height: this.tileHeight };
    // Whole pixels, or seams would show between tiles.
    const left = Math.round(column * this.tileWidth * scale);
    const bottom = Math.round((row + 1) * this.tileHeight * scale);
    const w = Math.round((column * this.tileWidth + width) * scale) - left;
    const h = bottom - Math.round(((row + 1) * this.tileHeight - height) * scale);
    if (!cut) {
      context.fillStyle = `hsl(${(id * 47) % 360} 14% 42% / 0.6)`;
      context.fillRect(left, bottom - h, w, h);
    } else if (gid === id) {
      context.drawImage(cut.picture, cut.x, cut.y, width, height, left, bottom - h, w, h);
    } else {
      context.save();
      context.translate(left + w / 2, bottom - h / 2);
      context.scale(gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1);
      if (gid & FLIP_DIAGONAL) context.transform(0, 1, 1, 0, 0, 0);
      context.drawImage(cut.picture, cut.x, cut.y, width, height, -w / 2, -h / 2, w, h);
      context.restore();
    }
  }

  /** Paints a square of `side` cells, with the map's corner at the context's origin. */
  paint(context, layers, first, side, scale) {
    const endColumn = Math.min(first.column + side, this.columns);
    const endRow = Math.min(first.row + side + this.spill, this.rows);
    for (const { data, opacity = 1 } of layers) {
      context.globalAlpha = opacity;
      for (let row = first.row; row < endRow; row++) {
        for (let column = Math.max(first.column - this.spill, 0); column < endColumn; column++) {
          const gid = data[row * this.columns + column];
          if (gid) this.#paintTile(context, gid, column, row, scale);
        }
      }
    }
    context.globalAlpha = 1;
  }
}
