import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** An element's size and the window's height, kept up to date. All are 0 at first. */
export function useSize(element: RefObject<HTMLElement | null>) {
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  const [screenHeight, setScreenHeight] = useState(0);
  useLayoutEffect(() => {
    const measure = () => {
      setWidth(element.current?.clientWidth ?? 0);
      setHeight(element.current?.clientHeight ?? 0);
      setScreenHeight(innerHeight);
    };
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    addEventListener("resize", measure);
    measure();
    return () => {
      observer.disconnect();
      removeEventListener("resize", measure);
    };
  }, [element]);
  return { width, height, screenHeight };
}
