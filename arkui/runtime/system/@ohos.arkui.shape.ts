/** The shapes that clip and mask. */
export {
  Circle as CircleShape,
  Ellipse as EllipseShape,
  Path as PathShape,
  Rect as RectShape,
} from '../visual/outlines';
