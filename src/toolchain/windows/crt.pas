{ Stands in for the console unit, whose real version takes over the standard streams:
  keys are pressed at once, and nothing is drawn. }
unit crt;

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;

var
  TextAttr: byte;

function ReadKey: char;
function KeyPressed: boolean;
function WhereX: byte;
function WhereY: byte;
procedure ClrScr;
procedure ClrEol;
procedure NormVideo;
procedure NoSound;
procedure GotoXY(x, y: longint);
procedure Window(left, top, right, bottom: longint);
procedure TextColor(colour: longint);
procedure TextBackground(colour: longint);
procedure Delay(milliseconds: longint);
procedure Sound(frequency: longint);

implementation

function ReadKey: char; begin ReadKey := #13 end;
function KeyPressed: boolean; begin KeyPressed := true end;
function WhereX: byte; begin WhereX := 1 end;
function WhereY: byte; begin WhereY := 1 end;
procedure ClrScr; begin end;
procedure ClrEol; begin end;
procedure NormVideo; begin end;
procedure NoSound; begin end;
procedure GotoXY(x, y: longint); begin end;
procedure Window(left, top, right, bottom: longint); begin end;
procedure TextColor(colour: longint); begin end;
procedure TextBackground(colour: longint); begin end;
procedure Delay(milliseconds: longint); begin end;
procedure Sound(frequency: longint); begin end;

end.
